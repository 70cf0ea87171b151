#version 330
#extension GL_ARB_separate_shader_objects : require

// Places terrain or an entity in a shadow map.

#include <minecraft:projection.glsl>

layout(location = 0) in vec3 Position;

#ifdef PEARL_CASTS_TERRAIN
#include <minecraft:globals.glsl>
#include <minecraft:terrainglobals.glsl>

layout(location = 4) in ivec3 ChunkPosition;
#else
#include <minecraft:dynamictransforms.glsl>
#endif

#ifdef ALPHA_CUTOUT
layout(location = 2) in vec2 UV0;
layout(location = 0) out vec2 texCoord0;
#endif

void main() {
#ifdef PEARL_CASTS_TERRAIN
    vec3 offset = (Position + vec3(ChunkPosition - CameraBlockPos)) + CameraOffset;
#else
    vec3 offset = Position;
#endif
    gl_Position = ProjMat * (ModelViewMat * vec4(offset, 1.0));
#if defined(ALPHA_CUTOUT) && defined(PEARL_CASTS_TERRAIN)
    texCoord0 = round(UV0 * 65535.0) / 65536.0;
#elif defined(ALPHA_CUTOUT)
    texCoord0 = UV0;
#endif
}
