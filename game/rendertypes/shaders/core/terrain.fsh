#version 330
#extension GL_ARB_separate_shader_objects : require

#include <pearl/fogged_fragment.glsl>
#ifdef PEARL_FILTERED
#include <minecraft:globals.glsl>
#include <minecraft:texture_sampling.glsl>
#endif

uniform sampler2D Sampler0;

layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 texCoord0;

vec4 sample_atlas() {
#ifdef PEARL_FILTERED
    vec2 texel = 1.0 / vec2(textureSize(Sampler0, 0));
    return UseRgss == 1 ? sampleRGSS(Sampler0, texCoord0, texel) : sampleNearest(Sampler0, texCoord0, texel);
#else
    return texture(Sampler0, texCoord0);
#endif
}

void main() {
    vec4 color = sample_atlas() * vertexColor;
    cut_out(color.a);
    write_fogged(color);
}
