#version 330
#extension GL_ARB_separate_shader_objects : require

#define EMISSIVE
#define NO_FOG_DISTANCES
#define COLOR_AT 0
#define UV_AT 1
#include <pearl/textured_vertex.glsl>
