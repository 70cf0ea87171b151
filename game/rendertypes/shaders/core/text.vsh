#version 330
#extension GL_ARB_separate_shader_objects : require

#ifdef IS_SEE_THROUGH
#define NO_FOG_DISTANCES
#define EMISSIVE
#endif
#define COLOR_AT 2
#define UV_AT 3
#include <pearl/textured_vertex.glsl>
