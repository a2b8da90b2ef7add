// One tick of one block. It follows blocks.glsl.

uniform usampler2D changes;
uniform uint ending;  // the tick that this one leads to

layout(location = 0) out uvec4 block;
layout(location = 1) out uint changed;  // the latest `ending` at which this texel's block did anything

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), corner = corner_of(texel);
    Block k = block_at(texel);
    uvec4 before = uvec4(k.a.word, k.b.word, k.c.word, k.d.word);
    update_powder(k, corner);
    for (int sweep = LIQUID_SWEEP; sweep <= HEAVY_GAS_SWEEP; sweep++) update_fluid(flow_of(sweep), k, corner);
    block = uvec4(k.a.word, k.b.word, k.c.word, k.d.word);
    bool acted = block != before || k.a.moved || k.b.moved || k.c.moved || k.d.moved;
    changed = acted ? ending : texelFetch(changes, texel, 0).x;
}
