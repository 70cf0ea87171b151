#version 330
#extension GL_ARB_separate_shader_objects : require

// Several round eyes, each with its own small, tilted view, over a dim red blur.

#include <minecraft:matrix.glsl>
#include <pearl/post_pass.glsl>

uniform sampler2D BlurSampler;

// An eye is its centre, its radius and its tilt, in heights of the picture and in radians.
vec4 with_eye(vec4 color, vec4 eye) {
    vec2 stretch = vec2(InSize.x / InSize.y, 1.0);
    vec2 within = ((texCoord - 0.5) * stretch - eye.xy) / eye.z;
    vec4 seen = textureLod(InSampler, 0.5 + 0.5 * (mat2_rotate_z(eye.w) * within) / stretch, 0.0);
    return mix(color, seen * vec4(1.0, 0.8, 0.8, 1.0), 1.0 - smoothstep(0.8, 1.0, length(within)));
}

vec4 with_pair(vec4 color, vec4 left) {
    return with_eye(with_eye(color, left), left * vec4(-1.0, 1.0, 1.0, -1.0));
}

void main() {
    vec4 color = texture(BlurSampler, texCoord) * vec4(0.55, 0.25, 0.25, 1.0);
    color = with_pair(color, vec4(-0.60, 0.24, 0.21, 0.7));
    color = with_pair(color, vec4(-0.19, 0.33, 0.15, 0.3));
    fragColor = with_pair(color, vec4(-0.34, -0.14, 0.35, 0.1));
}
