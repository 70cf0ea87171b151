// Where a section lies, for terrain that is drawn one section at a time.
#ifndef MINECRAFT_CHUNKSECTION_GLSL
#define MINECRAFT_CHUNKSECTION_GLSL

layout(std140) uniform ChunkSection {
    ivec3 ChunkPosition;
    float ChunkVisibility;
#if defined(PEARL_OWN_FORMAT) && PEARL_OWN_FORMAT < 97
    mat4 ModelViewMat;
    ivec2 TextureSize;
#endif
};

#endif
