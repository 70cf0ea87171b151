#version 330
#extension GL_ARB_separate_shader_objects : require

#define EMISSIVE
#define COLOR_AT 2
#define UV_AT 3
#include <pearl/textured_vertex.glsl>
