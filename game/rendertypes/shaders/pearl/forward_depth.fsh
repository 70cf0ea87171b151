#version 330
#extension GL_ARB_separate_shader_objects : require

// Depth as post passes read it before 26.2: 0 at the near plane, and 1 where nothing is drawn.

#include <pearl/post_pass.glsl>

void main() {
    fragColor = vec4(1.0 - texelFetch(InSampler, ivec2(gl_FragCoord.xy), 0).r);
}
