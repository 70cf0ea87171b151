// The blocks that have changed since 1.21.6. An older shader gets each member by its name, in whatever order
// it declares them.

layout(std140) uniform Globals {
    ivec3 block; float glint; vec3 offset; float time; vec2 screen; int blur; int rgss;
} pearl_globals;
ivec3 pearl_for_Globals_CameraBlockPos = pearl_globals.block;
vec3 pearl_for_Globals_CameraOffset = pearl_globals.offset;
vec2 pearl_for_Globals_ScreenSize = pearl_globals.screen;
float pearl_for_Globals_GlintAlpha = pearl_globals.glint;
float pearl_for_Globals_GameTime = pearl_globals.time;
int pearl_for_Globals_MenuBlurRadius = pearl_globals.blur;
int pearl_for_Globals_UseRgss = pearl_globals.rgss;

#ifdef PEARL_TERRAIN
layout(std140) uniform TerrainUniform { mat4 view; ivec2 atlas; } pearl_terrain;
#ifdef PEARL_VERTEX
in ivec3 ChunkPosition;
flat out ivec3 pearl_section;
#define SECTION ChunkPosition
#else
flat in ivec3 pearl_section;
#define SECTION pearl_section
#endif
ivec3 pearl_for_in_ChunkPosition = SECTION;
mat4 pearl_for_TerrainUniform_ModelViewMat = pearl_terrain.view;
ivec2 pearl_for_TerrainUniform_TextureSize = pearl_terrain.atlas;
mat4 pearl_for_ChunkSection_ModelViewMat = pearl_terrain.view;
float pearl_for_ChunkSection_ChunkVisibility = 1.0;
ivec2 pearl_for_ChunkSection_TextureSize = pearl_terrain.atlas;
ivec3 pearl_for_ChunkSection_ChunkPosition = SECTION;
mat4 pearl_for_DynamicTransforms_ModelViewMat = pearl_terrain.view;
vec4 pearl_for_DynamicTransforms_ColorModulator = vec4(1.0);
vec3 pearl_for_DynamicTransforms_ModelOffset = vec3(SECTION - pearl_globals.block) + pearl_globals.offset;
mat4 pearl_for_DynamicTransforms_TextureMat = mat4(1.0);
#else
layout(std140) uniform DynamicTransforms { mat4 view; mat4 uvs; vec4 color; vec3 offset; } pearl_draw;
mat4 pearl_for_DynamicTransforms_ModelViewMat = pearl_draw.view;
vec4 pearl_for_DynamicTransforms_ColorModulator = pearl_draw.color;
vec3 pearl_for_DynamicTransforms_ModelOffset = pearl_draw.offset;
mat4 pearl_for_DynamicTransforms_TextureMat = pearl_draw.uvs;
#ifdef PEARL_VERTEX
in float LineWidth;
float pearl_for_in_LineWidth = LineWidth;
float pearl_for_DynamicTransforms_LineWidth = LineWidth;
#endif
#endif

layout(std140) uniform LightmapInfo {
    float sky; float block; float nightVision; float darkness; float boss; float brightness;
    vec3 blockTint; vec3 skyColor; vec3 ambient; vec3 nightVisionColor;
} pearl_light;
float pearl_for_LightmapInfo_SkyFactor = pearl_light.sky;
float pearl_for_LightmapInfo_BlockFactor = pearl_light.block;
float pearl_for_LightmapInfo_NightVisionFactor = pearl_light.nightVision;
float pearl_for_LightmapInfo_DarknessScale = pearl_light.darkness;
float pearl_for_LightmapInfo_BossOverlayWorldDarkeningFactor = pearl_light.boss;
float pearl_for_LightmapInfo_DarkenWorldFactor = pearl_light.boss;
float pearl_for_LightmapInfo_BrightnessFactor = pearl_light.brightness;
vec3 pearl_for_LightmapInfo_BlockLightTint = pearl_light.blockTint;
vec3 pearl_for_LightmapInfo_SkyLightColor = pearl_light.skyColor;
vec3 pearl_for_LightmapInfo_NightVisionColor = pearl_light.nightVisionColor;
#if defined(PEARL_OWN_FORMAT) && PEARL_OWN_FORMAT < 84
// Ambient light was a share of a colour, on top of the 0.04 that the shader itself adds.
#define AMBIENT max(pearl_light.ambient.r, max(pearl_light.ambient.g, pearl_light.ambient.b))
float pearl_for_LightmapInfo_AmbientLightFactor = max(AMBIENT - 0.04, 0.0);
vec3 pearl_for_LightmapInfo_AmbientColor = pearl_light.ambient / max(AMBIENT, 1e-5);
#else
vec3 pearl_for_LightmapInfo_AmbientColor = pearl_light.ambient;
#endif
