#version 330
#extension GL_ARB_separate_shader_objects : require

#include <pearl/post_pass.glsl>

void main() {
    fragColor = texelFetch(InSampler, ivec2(gl_FragCoord.xy), 0);
}
