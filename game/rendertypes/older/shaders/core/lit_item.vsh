#version 330

// An item as it was drawn before 26.2, with the lightmap in its vertices' colour.

#include <pearl/feature_vertex.glsl>
#include <minecraft:light.glsl>
#include <minecraft:sample_lightmap.glsl>

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV1;
in ivec2 UV2;
in vec3 Normal;

uniform sampler2D Sampler2;

out vec4 vertexColor;
out vec2 texCoord0;
out vec2 texCoord1;
out vec2 texCoord2;

void main() {
    place_vertex(Position);
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
    vertexColor *= sample_lightmap(Sampler2, UV2);
    texCoord0 = UV0;
    texCoord1 = vec2(UV1);
    texCoord2 = vec2(UV2);
}
