#version 330
#extension GL_ARB_separate_shader_objects : require

#define ALPHA_CUTOUT 0.1
#ifdef IS_SEE_THROUGH
#define NO_FOG_DISTANCES
#endif
#define COLOR_AT 2
#define UV_AT 3
#include <pearl/textured_fragment.glsl>
