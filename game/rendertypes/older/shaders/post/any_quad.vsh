#version 330

// Stands for the vertex shaders that post passes had until 1.21.9.

uniform sampler2D InSampler;

out vec2 texCoord;
out vec2 oneTexel;

void main() {
    texCoord = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2) * 2.0;
    oneTexel = 1.0 / vec2(textureSize(InSampler, 0));
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
