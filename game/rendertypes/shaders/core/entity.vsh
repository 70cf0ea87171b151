#version 330
#extension GL_ARB_separate_shader_objects : require

#define LIGHT_AT 4
#define OVERLAY_AT 5
#define UV_AT 6
#include <pearl/entity_vertex.glsl>
