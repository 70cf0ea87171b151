#version 330
#extension GL_ARB_separate_shader_objects : require

// An older pack's DynamicTransforms has a member with the name of an input here.
#define LineWidth pearl_older_line_width
#include <pearl/feature_vertex.glsl>
#undef LineWidth
#include <minecraft:globals.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec3 Normal;  // The line's direction.
layout(location = 3) in float LineWidth;

layout(location = 2) out vec4 vertexColor;

const float NEAREST = 0.01;

// Each end of a line comes twice, and the two copies step to opposite sides of it.
void main() {
    place_vertex(Position);
    vertexColor = Color;
    // Along its own ray, so that it stays on the same pixels. Parallel rays do not meet at the eye.
    float pull = ProjMat[2][3] == 0.0 ? 1.0 : 255.0 / 256.0;
    gl_Position = ProjMat * vec4(pull * (ModelViewMat * vec4(Position, 1.0)).xyz, 1.0);

    vec4 along = ProjMat * (ModelViewMat * vec4(Normal, 0.0));
    // An end behind the eye would twist the ribbon, so it slides forward, to just short of any near plane.
    // With an `if` here, lavapipe 22.3 loses 350 KB at every draw, until the pipeline is closed.
    float shortfall = max(NEAREST - gl_Position.w, 0.0);
    gl_Position += along * (shortfall * along.w / max(along.w * along.w, 1e-12));

    // The derivative of xy / w along the line, less its denominator.
    vec2 onScreen = (along.xy * gl_Position.w - gl_Position.xy * along.w) * ScreenSize;
    vec2 across = vec2(-onScreen.y, onScreen.x) / max(length(onScreen), 1e-12);
    float side = gl_VertexIndex % 2 == 0 ? 1.0 : -1.0;
    gl_Position.xy += side * across * LineWidth / ScreenSize * gl_Position.w;
}
