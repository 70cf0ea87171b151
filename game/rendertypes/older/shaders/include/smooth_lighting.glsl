// What sample_lightmap.glsl was called for a while.

#include <minecraft:sample_lightmap.glsl>

vec4 minecraft_sample_lightmap(sampler2D lightmap, ivec2 light) {
    return sample_lightmap(lightmap, light);
}
