#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:globals.glsl>
#include <pearl/feature_vertex.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;

layout(location = 2) out vec3 place;
layout(location = 3) out vec3 sight;

// Turns the axis that the face looks along into z.
vec3 facing(vec3 v) {
    return Color.r * v.zyx + Color.g * v.xzy + Color.b * v;
}

void main() {
    place_vertex(Position);
    // Every layer repeats within 256 blocks, so the stars are as steady far out as at the origin.
    place = facing(Position - CameraOffset + vec3(CameraBlockPos & 255));
    bool is_orthographic = ProjMat[2][3] == 0.0;
    sight = facing(is_orthographic ? -transpose(mat3(ModelViewMat))[2] : Position);
}
