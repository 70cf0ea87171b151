// The depth and the vertex inputs of the game before 26.3.

// Until 26.2, clip depth ran from -1 at the near plane to 1. Pearl's own vertex shaders take the same way round,
// so that a glint still meets the very depth of what it lies on.
#ifdef PEARL_OWN_FORMAT
#if PEARL_OWN_FORMAT < 88
#define FORWARD_DEPTH
#endif
#elif defined(PEARL_VERTEX) && defined(PEARL_CORE) && PEARL_FORMAT < 88
#define FORWARD_DEPTH
#endif

#ifdef FORWARD_DEPTH
layout(std140) uniform Projection { mat4 lens; } pearl_projection;
mat4 pearl_for_Projection_ProjMat =
    mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1) * pearl_projection.lens;
#endif

#ifdef PEARL_VERTEX
vec4 pearl_out_gl_Position(vec4 clip) {
#ifdef PEARL_TERRAIN
    pearl_section = ChunkPosition;
#endif
#ifdef FORWARD_DEPTH
    clip.z = 0.5 * (clip.w - clip.z);
#endif
    return clip;
}

#if defined(PEARL_TERRAIN) && PEARL_FORMAT < 84
// The terrain had normals. The mesher takes from alpha 1 for down, and then 2 to 5 for north, south, west and east.
in vec4 Color;
vec4 pearl_for_in_Color = vec4(Color.rgb, 1.0);
#define FACE(number) float(round(255.0 * Color.a) == 255.0 - number)
vec3 pearl_for_in_Normal = vec3(FACE(5.0) - FACE(4.0), FACE(0.0) - FACE(1.0), FACE(3.0) - FACE(2.0));
#elif !defined(PEARL_CORE)
// Until 1.21.9, a post pass drew a square.
vec4 pearl_for_in_Position = vec4(gl_VertexIndex == 1 || gl_VertexIndex == 2, gl_VertexIndex >= 2, 0.0, 1.0);
#endif

#elif defined(FORWARD_DEPTH)
vec4 pearl_for_gl_FragCoord = vec4(gl_FragCoord.xy, 1.0 - gl_FragCoord.z, gl_FragCoord.w);
float pearl_out_gl_FragDepth(float depth) {
    return 1.0 - depth;
}
#endif
