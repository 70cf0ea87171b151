#version 330
#extension GL_ARB_separate_shader_objects : require

#define ALPHA_CUTOUT 0.1
#include <minecraft:dynamictransforms.glsl>
#include <pearl/fragment_output.glsl>

uniform sampler2D Sampler0;

layout(location = 3) in vec2 texCoord0;

// The blend doubles the product with what is there, so mid grey changes nothing. Fog would tint the cracks.
void main() {
    fragColor = texture(Sampler0, texCoord0) * ColorModulator;
    cut_out(fragColor.a);
}
