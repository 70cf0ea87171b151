// The fragment shader's part in receiving the sun's shadows.

layout(std140) uniform SunShadows {
    mat4 SunAxes;        // From the world's axes to the light's right, its up, and the way to it
    mat4 CascadeOrigins; // A column each: where the eye is in the map, in texels; and texels a block
    mat4 CascadeWindows; // A column each: width, height and left edge, in texels; and depth a texel
    vec4 CascadeRadii;   // Squared
    vec3 SunColor;
    vec3 ShadeColor;
    vec2 ShadowTexel;
};

uniform sampler2DShadow ShadowSampler;

layout(location = 8) in vec4 sunSurface;

vec3 sunNormal;

// Call it before any discard, after which there are no derivatives.
void find_sun_normal() {
    sunNormal = normalize(cross(normalize(dFdx(sunSurface.xyz)), normalize(dFdy(sunSurface.xyz))));
}

// Four texels' answers, blended. The depth follows the receiver's plane, so that it does not shade itself.
float sun_tap(vec3 place, vec2 offset, vec2 slope, vec4 window) {
    vec2 uv = (place.xy + offset + vec2(window.z, 0.0)) * ShadowTexel;
    return textureLod(ShadowSampler, vec3(uv, (place.z + dot(offset, slope)) * window.w), 0.0);
}

// How much of the light reaches this point. `normal` is along the light's axes.
float sun_reach(vec3 normal) {
    vec4 within = step(dot(sunSurface.xyz, sunSurface.xyz), CascadeRadii);
    vec4 cascade = within - vec4(0.0, within.xyz);
    vec4 origin = CascadeOrigins * cascade;
    vec4 window = CascadeWindows * cascade;
    vec3 place = mat3(SunAxes) * sunSurface.xyz * origin.w + origin.xyz;
    // A tap's four texels lie up to one texel away along each axis. This lifts the plane clear of them.
    place += normal * (0.15 + abs(normal.x) + abs(normal.y));
    vec2 slope = -normal.xy / max(normal.z, 0.1);

    // Four taps, placed and weighted to make a smooth filter that is three texels wide.
    vec2 part = fract(place.xy + 0.5);
    vec2 before = 3.0 - 2.0 * part;
    vec2 after = 1.0 + 2.0 * part;
    vec2 low = (2.0 - part) / before - 1.0 - part;
    vec2 high = part / after + 1.0 - part;
    float reach = before.x * before.y * sun_tap(place, low, slope, window)
        + after.x * before.y * sun_tap(place, vec2(high.x, low.y), slope, window)
        + before.x * after.y * sun_tap(place, vec2(low.x, high.y), slope, window)
        + after.x * after.y * sun_tap(place, high, slope, window);
    bool is_mapped = all(greaterThan(place.xy, vec2(2.0))) && all(lessThan(place.xy, window.xy - 2.0));
    return is_mapped ? reach / 16.0 : 1.0;
}

// `color` has the game's light already.
vec3 in_sunlight(vec3 color) {
    vec3 normal = mat3(SunAxes) * sunNormal;
    float facing = smoothstep(0.02, 0.25, normal.z);
    float upright = 1.0 - abs(sunNormal.y);
#if defined(MULTIDRAW_TERRAIN) && defined(ALPHA_CUTOUT)
    // A plant's crossed sheets are thin: the light shows on both sides of them, as it does on the ground.
    if (abs(sunNormal.x * sunNormal.z) > 0.45) {
        normal *= sign(normal.z);
        facing = 1.0;
        upright = 0.0;
    }
#endif
    float reach = 0.0;
    if (facing * sunSurface.w > 0.0) {
        reach = facing * sun_reach(normal);
    }
    // The game dims walls to stand in for the sun. Some of that is given back.
    color *= mix(vec3(1.0), mix(ShadeColor, SunColor, reach) * (1.0 + upright * mix(0.3, 0.12, reach)), sunSurface.w);
    // What is too bright keeps its hue, or sand would turn white.
    return color / max(max(color.r, color.g), max(color.b, 1.0));
}
