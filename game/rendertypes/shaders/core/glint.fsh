#version 330
#extension GL_ARB_separate_shader_objects : require

#define ALPHA_CUTOUT 0.1
#include <minecraft:globals.glsl>
#include <minecraft:dynamictransforms.glsl>
#include <pearl/fogged_fragment.glsl>

uniform sampler2D Sampler0;

layout(location = 2) in vec2 texCoord0;

void main() {
    vec4 texel = texture(Sampler0, texCoord0);
    cut_out(texel.a);
    write_fogged(texel * ColorModulator * vec4(vec3(GlintAlpha), 1.0));
}
