// The vertex shader's part in receiving the sun's shadows.

layout(location = 8) out vec4 sunSurface;

// `offset` is from the camera, and `light` is block light and sky light in sixteenths of a level.
void pass_to_sun(vec3 offset, ivec2 light) {
    vec2 level = vec2(clamp(light, 0, 240)) / 240.0;
    float torch = level.x / (4.0 - 3.0 * level.x);
    // The sun has a say only as far as the sky lights a place: not in a cave, and little beside a torch.
    sunSurface = vec4(offset, smoothstep(0.1, 1.0, level.y) * (1.0 - torch));
}
