#version 330
#extension GL_ARB_separate_shader_objects : require

// Leaves only depth. Light passes where a texture is more clear than not.

#ifdef ALPHA_CUTOUT
uniform sampler2D Sampler0;

layout(location = 0) in vec2 texCoord0;
#endif

void main() {
#ifdef ALPHA_CUTOUT
    if (texture(Sampler0, texCoord0).a < 0.5) {
        discard;
    }
#endif
}
