#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:fog.glsl>
#include <minecraft:globals.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:sample_lightmap.glsl>
#include <minecraft:terrainglobals.glsl>
#ifdef PEARL_SUN_SHADOWS
#include <pearl/sun_vertex.glsl>
#endif

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;
layout(location = 3) in ivec2 UV2;
layout(location = 4) in ivec3 ChunkPosition;

#ifndef OIT_ALPHA_ONLY
uniform sampler2D Sampler2;
#endif

layout(location = 0) out float sphericalVertexDistance;
layout(location = 1) out float cylindricalVertexDistance;
layout(location = 2) out vec4 vertexColor;
layout(location = 3) out vec2 texCoord0;
layout(location = 4) out float chunkVisibility;

void main() {
    // Whole blocks are added first: that is exact, so sections meet without cracks however far out they are.
    vec3 offset = (Position + vec3(ChunkPosition - CameraBlockPos)) + CameraOffset;
    gl_Position = ProjMat * (ModelViewMat * vec4(offset, 1.0));
    sphericalVertexDistance = fog_spherical_distance(offset);
    cylindricalVertexDistance = fog_cylindrical_distance(offset);
    vertexColor = Color;
#ifndef OIT_ALPHA_ONLY
    vertexColor *= sample_lightmap(Sampler2, UV2);
#endif
    // The mesher counts in 65,536ths, in which texel edges are whole numbers.
    texCoord0 = round(UV0 * 65535.0) / 65536.0;
    chunkVisibility = 1.0; // For packs' fragment shaders. Pearl's sections do not fade in.
#ifdef PEARL_SUN_SHADOWS
    pass_to_sun(offset, UV2);
#endif
}
