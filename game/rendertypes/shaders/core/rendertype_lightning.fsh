#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:dynamictransforms.glsl>
#include <pearl/fogged_fragment.glsl>

layout(location = 2) in vec4 vertexColor;

void main() {
    write_fogged(vertexColor * ColorModulator);
}
