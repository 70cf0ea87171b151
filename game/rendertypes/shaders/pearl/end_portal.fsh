#version 330
#extension GL_ARB_separate_shader_objects : require

// Layers of stars, each where the line of sight meets a plane behind the surface. The game lays its layers out
// on the screen, which would break at the edge of each tile of a large picture or a map.

#include <minecraft:globals.glsl>
#include <pearl/fogged_fragment.glsl>

uniform sampler2D Sampler0;

layout(location = 2) in vec3 place;
layout(location = 3) in vec3 sight;

const int LAYERS = 8;
const vec3 VOID = vec3(0.015, 0.035, 0.05);

void main() {
    vec2 slant = sight.xy / max(abs(sight.z), 0.001);
    vec3 color = VOID;
    for (int layer = 0; layer < LAYERS; layer++) {
        float n = float(layer);
        vec2 met = place.xy + slant * (0.5 + 0.5 * n * n);
        // Whole numbers turn each layer its own way, and keep its repeats in step with the others'.
        vec2 turn = vec2(1 + layer % 2, layer % 3 - 1);
        vec2 uv = mat2(turn.x, turn.y, -turn.y, turn.x) * met / float(16 << layer / 4);
        uv += vec2(0.37 * n, GameTime * (4.0 + n));
        vec3 tint = mix(vec3(0.15, 0.62, 0.52), vec3(0.25, 0.3, 0.7), fract(0.4 * n));
        color += texture(Sampler0, uv).rgb * tint * (1.3 - 0.13 * n);
    }
    write_fogged(vec4(color, 1.0));
}
