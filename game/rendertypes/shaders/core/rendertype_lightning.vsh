#version 330
#extension GL_ARB_separate_shader_objects : require

#include <pearl/feature_vertex.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;

layout(location = 2) out vec4 vertexColor;

void main() {
    place_vertex(Position);
    vertexColor = Color;
}
