// Stands between a pipeline and a pack's shader, or any shader while an older pack is in use.
//
// PEARL_FORMAT is the pack format of the packs in use. PEARL_OWN_FORMAT is that of this stage's own pack, and is
// not defined for one of Pearl's. Formats: 75 is 1.21.11, 88 is 26.2 and 97 is 26.3.

#if defined(PEARL_OWN_FORMAT) && defined(PEARL_VERTEX) && defined(PEARL_TERRAIN)
// The mesher counts in 65,536ths, in which texel edges are whole numbers.
in vec2 UV0;
vec2 pearl_for_in_UV0 = round(UV0 * 65535.0) / 65536.0;
#endif

#if defined(PEARL_OWN_FORMAT) && !defined(PEARL_VERTEX) && (defined(PEARL_OPAQUE) || defined(PEARL_OPAQUE_PART))
#include <pearl/opacity.glsl>
vec4 pearl_out_color(vec4 color) {
    return vec4(color.rgb, pearl_opacity(color.a));
}
#endif

#if PEARL_FORMAT < 97
#include <pearl/older_blocks.glsl>
#include <pearl/older_inputs.glsl>
#endif
