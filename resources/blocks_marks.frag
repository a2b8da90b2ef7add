// The same tick again, for the processor to read: each cell also says whether it is active. It follows blocks.glsl.
// That depends on the cells all round, so a texel here is a block of the next tick, where four of this tick's meet.

out uvec4 block;

// Whether the processor sweeps one column's strip before another's.
bool is_swept_before(int x, int other) {
    uvec2 luck = dice[POWDER_SWEEP];
    ivec2 strips = (ivec2(x, other) + int(luck.x & uint(STRIP - 1)) + 2 * STRIP) / STRIP;
    return strips.x != strips.y && (strips.x & 1) == int(luck.x >> 17 & 1u);
}

bool upper_grain_is_able(Cell grain, Cell beside, Cell below, Cell opposite) {
    return gives_way(grain, below) || gives_way(grain, beside) && gives_way(grain, opposite);
}

// A grain in a lower row looks into three other blocks, and sees only the moves that the sweep has made by then.
bool lower_grain_is_able(
    Cell grain, int x, int side, Cell above_beside, Cell old_beside, Cell beside, Cell below, Cell old_opposite,
    Cell opposite
) {
    int source = x + (above_beside.kind == POWDER ? side : 2 * side);  // of a grain that has arrived beside it
    bool clear = gives_way(grain, is_swept_before(source, x) ? beside : old_beside);
    clear = clear && gives_way(grain, is_swept_before(x, x + side) ? old_opposite : opposite);
    return clear || gives_way(grain, below);
}

bvec4 able_grains(Block was[4], Block now[4], int x) {
    return bvec4(
        lower_grain_is_able(was[0].d, x, 1, was[1].a, was[1].c, now[1].c, now[2].b, was[3].a, now[3].a),
        lower_grain_is_able(was[1].c, x + 1, -1, was[0].b, was[0].d, now[0].d, now[3].a, was[2].b, now[2].b),
        upper_grain_is_able(was[2].b, was[2].a, was[2].d, was[2].c),
        upper_grain_is_able(was[3].a, was[3].b, was[3].c, was[3].d)
    );
}

// `beside` is on the side to which the cell can slide, and `behind` on the other.
bool is_able(Flow flow, Cell cell, Cell below, Cell beside, Cell behind, Cell opposite) {
    uint was = memory(cell);
    bool able = was >= FALLING || sinks_into(flow, cell, below) || slides(flow, cell, beside, below, opposite);
    bool has_room = passes(flow, cell, beside) || passes(flow, cell, behind);
    bool walking = (was & (LEFT | RIGHT)) != 0u || was == 0u && has_room;
    able = able || walking && was < STOPPED && cell.pace != 0u;
    return able && is_mover(flow, cell);
}

bvec4 able_fluid(Flow flow, Block p, Block q, Block r, Block s) {
    if (!flow.sinking) {
        Block top_left = upside_down(r), top_right = upside_down(s);
        r = upside_down(p);
        s = upside_down(q);
        p = top_left;
        q = top_right;
    }
    bvec4 able = bvec4(
        is_able(flow, p.d, r.b, q.c, p.c, s.a),
        is_able(flow, q.c, s.a, p.d, q.d, r.b),
        is_able(flow, r.b, r.d, r.a, s.a, r.c),
        is_able(flow, s.a, s.c, s.b, r.b, s.d)
    );
    return flow.sinking ? able : able.zwxy;
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) - offset;
    Block was[4], now[4];
    for (int nth = 0; nth < 4; nth++) {
        ivec2 texel = first + ivec2(nth & 1, nth >> 1);
        was[nth] = now[nth] = block_at(texel);
        update_powder(now[nth], corner_of(texel));
    }
    uvec4 marked = uvec4(able_grains(was, now, corner_of(first).x + 1));
    for (int sweep = LIQUID_SWEEP; sweep <= HEAVY_GAS_SWEEP; sweep++) {
        Flow flow = flow_of(sweep);
        marked |= uvec4(able_fluid(flow, now[0], now[1], now[2], now[3]));
        for (int nth = 0; nth < 4; nth++) update_fluid(flow, now[nth], corner_of(first + ivec2(nth & 1, nth >> 1)));
    }
    marked |= uvec4(now[0].d.moved, now[1].c.moved, now[2].b.moved, now[3].a.moved);
    block = uvec4(now[0].d.word, now[1].c.word, now[2].b.word, now[3].a.word);
    marked |= uvec4(notEqual(block, uvec4(was[0].d.word, was[1].c.word, was[2].b.word, was[3].a.word)));
    block |= marked * MARKED;
}
