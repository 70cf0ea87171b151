#version 330

// Lays the five translucent layers over the frame, from far to near.

uniform sampler2D MainSampler;
uniform sampler2D TranslucentSampler, TranslucentDepthSampler;
uniform sampler2D ItemEntitySampler, ItemEntityDepthSampler;
uniform sampler2D ParticlesSampler, ParticlesDepthSampler;
uniform sampler2D WeatherSampler, WeatherDepthSampler;
uniform sampler2D CloudsSampler, CloudsDepthSampler;

in vec2 texCoord;
out vec4 fragColor;

struct Layer {
    vec4 color;
    float nearness;
};

Layer read_layer(sampler2D color, sampler2D depth) {
    vec4 texel = texture(color, texCoord);
    float nearness = texture(depth, texCoord).r;
    return Layer(texel.a > 0.0 ? texel : vec4(0.0), PEARL_FORMAT < 88 ? -nearness : nearness);
}

void order(inout Layer far, inout Layer near) {
    if (far.nearness > near.nearness) {
        Layer held = far;
        far = near;
        near = held;
    }
}

void lay(Layer layer) {
    fragColor = fragColor * (1.0 - layer.color.a) + layer.color;
}

void main() {
    Layer a = read_layer(TranslucentSampler, TranslucentDepthSampler);
    Layer b = read_layer(ItemEntitySampler, ItemEntityDepthSampler);
    Layer c = read_layer(ParticlesSampler, ParticlesDepthSampler);
    Layer d = read_layer(WeatherSampler, WeatherDepthSampler);
    Layer e = read_layer(CloudsSampler, CloudsDepthSampler);
    for (int round = 0; round < 4; round++) {
        order(a, b); order(b, c); order(c, d); order(d, e);
    }
    fragColor = vec4(texture(MainSampler, texCoord).rgb, 1.0);
    lay(a); lay(b); lay(c); lay(d); lay(e);
}
