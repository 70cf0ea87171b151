#version 330
#extension GL_ARB_separate_shader_objects : require

#define LIGHT_AT 3
#define OVERLAY_AT 4
#define UV_AT 5
#include <pearl/entity_vertex.glsl>
