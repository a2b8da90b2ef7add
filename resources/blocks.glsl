// The three `margolus` rules, for one block. They mirror sim/rules/powder/margolus.py and sim/physics/blocks.py.
// A texel is a block, and a channel is a cell: see sim/engine/card/texels.py, whence the constants in capitals come.

uniform usampler2D cells;      // in the blocks of the tick before
uniform usampler2D materials;  // kind, weight and pace, by material id
uniform ivec2 size;
uniform ivec4 closed;          // left, top, right, bottom
uniform int offset;            // of this tick's blocks
uniform uvec2 dice[4];         // the low and high half of each sweep's

const int POWDER_SWEEP = 0, LIQUID_SWEEP = 1, LIGHT_GAS_SWEEP = 2, HEAVY_GAS_SWEEP = 3;

struct Cell {
    uint word;
    uint kind;
    uint weight;
    uint pace;
    bool free;  // it is in the world, and has not moved in this tick
    bool moved;
};

struct Block {
    Cell a, b;  // the upper row
    Cell c, d;
};

// What a sweep of liquid or gas moves.
struct Flow {
    uint kind;
    bool sinking;
    uint air;  // its weight
    uvec2 dice;
};

// Loading

Cell cell_of(uint word, ivec2 at) {
    bvec4 beyond = bvec4(lessThan(at, ivec2(0)), greaterThanEqual(at, size));
    bool inside = !any(beyond), wall = any(bvec4(ivec4(beyond) & closed));
    word = inside ? word : 0u;
    uvec4 material = texelFetch(materials, ivec2(word & MATERIAL_MASK, 0), 0);
    return Cell(word, wall ? STATIC : material.x, wall ? WALL_WEIGHT : material.y, material.z, inside, false);
}

ivec2 corner_of(ivec2 texel) {
    return 2 * texel - 2 + offset;
}

uvec4 old_block(ivec2 texel) {
    return texelFetch(cells, clamp(texel, ivec2(0), textureSize(cells, 0) - 1), 0);
}

// Each of its cells was in another block a tick ago.
Block block_at(ivec2 texel) {
    ivec2 old = texel + offset - 1, corner = corner_of(texel);
    return Block(
        cell_of(old_block(old).w, corner),
        cell_of(old_block(old + ivec2(1, 0)).z, corner + ivec2(1, 0)),
        cell_of(old_block(old + ivec2(0, 1)).y, corner + ivec2(0, 1)),
        cell_of(old_block(old + ivec2(1, 1)).x, corner + ivec2(1, 1))
    );
}

Flow flow_of(int sweep) {
    uvec2 aligned = uvec2(dice[sweep].x & ~1u | uint(offset), dice[sweep].y);
    uint air = texelFetch(materials, ivec2(0), 0).y;
    return Flow(sweep == LIQUID_SWEEP ? LIQUID : GAS, sweep != LIGHT_GAS_SWEEP, air, aligned);
}

// Chance. GLSL 3.30 has no 64-bit numbers, so each is a low and a high half.

uvec2 times(uvec2 p, uvec2 q) {
    uint p0 = p.x & 0xFFFFu, p1 = p.x >> 16, q0 = q.x & 0xFFFFu, q1 = q.x >> 16;
    uint middle = p1 * q0 + (p0 * q0 >> 16);
    uint carry = p1 * q1 + (middle >> 16) + (p0 * q1 + (middle & 0xFFFFu) >> 16);
    return uvec2(p.x * q.x, carry + p.x * q.y + p.y * q.x);
}

uvec2 folded(uvec2 p, int bits) {
    return p ^ uvec2(p.x >> bits | p.y << (32 - bits), p.y >> bits);
}

// The finaliser of SplitMix64.
uvec2 scramble(uvec2 p) {
    p = times(folded(p, 30), uvec2(0x1CE4E5B9u, 0xBF58476Du));
    p = times(folded(p, 27), uvec2(0x133111EBu, 0x94D049BBu));
    return folded(p, 31);
}

// A cell's bit of the `coins` of its span.
bool coin(uvec2 luck, ivec2 at, uint draw) {
    int lane = (at.x + int(luck.x & 63u)) & 63;
    uint x = uint(at.x - lane + MARGIN_X), y = uint(at.y + MARGIN_Y);
    uvec2 coins = scramble(luck ^ uvec2(y << 22 | x, draw << 12 | y >> 10));
    return ((lane < 32 ? coins.x : coins.y) >> (lane & 31) & 1u) != 0u;
}

// Cells

uint memory(Cell cell) {
    return cell.word >> MEMORY_SHIFT & MEMORY_MASK;
}

void remember(inout Cell cell, uint bits) {
    cell.word = cell.word & ~(MEMORY_MASK << MEMORY_SHIFT) | bits << MEMORY_SHIFT;
}

bool busy(Cell cell) {
    return cell.moved && cell.kind != AIR;
}

void swap(inout Cell p, inout Cell q) {
    Cell was = p;
    p = q;
    q = was;
    p.moved = q.moved = true;
    p.free = q.free = false;
}

// Powder

bool gives_way(Cell grain, Cell other) {
    return grain.kind == POWDER && other.weight < grain.weight && other.kind < POWDER;
}

void update_powder(inout Block k, ivec2 corner) {
    bool a_falls = gives_way(k.a, k.c), b_falls = gives_way(k.b, k.d);
    bool a_topples = !a_falls && gives_way(k.a, k.b) && gives_way(k.a, k.d);
    bool b_topples = !b_falls && gives_way(k.b, k.a) && gives_way(k.b, k.c);
    if (a_falls) swap(k.a, k.c);
    if (b_falls) swap(k.b, k.d);
    if (a_topples || b_topples) {
        ivec2 at = corner + ivec2(b_topples, 0);
        if (coin(dice[POWDER_SWEEP], at, 0u) || coin(dice[POWDER_SWEEP], at, 1u)) {
            if (a_topples) swap(k.a, k.d);
            else swap(k.b, k.c);
        }
    }
}

// Liquid and gas

bool is_mover(Flow flow, Cell cell) {
    return cell.free && cell.kind == flow.kind && (cell.weight > flow.air) == flow.sinking;
}

bool sinks_into(Flow flow, Cell cell, Cell other) {
    return flow.sinking ? other.weight < cell.weight
                        : other.weight > cell.weight && other.kind < POWDER && other.kind != FIRE;
}

bool passes(Flow flow, Cell cell, Cell other) {
    return flow.sinking ? other.weight < cell.weight && other.kind <= LIQUID
                        : other.weight > cell.weight && other.kind <= GAS;
}

bool slides(Flow flow, Cell cell, Cell beside, Cell below, Cell opposite) {
    return (passes(flow, cell, beside) || below.kind == flow.kind) && sinks_into(flow, cell, opposite);
}

bool is_alike(Cell cell, Cell other) {
    return other.weight == cell.weight && other.kind == cell.kind;
}

bool is_falling(Flow flow, Cell cell) {
    return cell.kind == flow.kind && memory(cell) >= FALLING;
}

bool drop(Flow flow, inout Cell cell, inout Cell target) {
    if (busy(target)) return false;
    remember(cell, FALLING);
    if (target.kind == flow.kind) remember(target, 0u);
    swap(cell, target);
    return true;
}

// Returns which cells of the upper row stand on something.
bvec2 fall(Flow flow, inout Block k) {
    bool a = is_mover(flow, k.a), b = is_mover(flow, k.b);
    bool a_sinks = a && sinks_into(flow, k.a, k.c), b_sinks = b && sinks_into(flow, k.b, k.d);
    a = a && !a_sinks && !is_falling(flow, k.c);
    b = b && !b_sinks && !is_falling(flow, k.d);
    if (a_sinks) drop(flow, k.a, k.c);
    if (b_sinks) drop(flow, k.b, k.d);
    if (b && slides(flow, k.b, k.a, k.d, k.c)) b = !drop(flow, k.b, k.c);
    if (a && slides(flow, k.a, k.b, k.c, k.d)) a = !drop(flow, k.a, k.d);
    if (a && memory(k.a) >= FALLING) remember(k.a, 0u);
    if (b && memory(k.b) >= FALLING) remember(k.b, 0u);
    return bvec2(a, b);
}

// Returns whether the cell, which is in the lower row, has a turn.
bool press(Flow flow, inout Cell cell, Cell above) {
    bool moves = is_mover(flow, cell);
    if (moves && memory(cell) < FALLING && is_alike(cell, above) && above.moved) remember(cell, 0u);
    return moves;
}

bool is_paced(Flow flow, Cell cell, ivec2 at) {
    if (cell.pace == FULL_PACE) return true;
    bool one = coin(flow.dice, at, 0u), other = coin(flow.dice, at, 1u);
    return 2u * uint(one) + uint(other) + cell.pace >= FULL_PACE;
}

// Returns whether the cell steps toward the other, and changes its memory either way.
bool steer(Flow flow, inout Cell cell, Cell other, ivec2 at, uint toward) {
    uint was = memory(cell);
    bool heading = (was & toward) != 0u, clear = passes(flow, cell, other), alike = is_alike(cell, other);
    if (was >= STOPPED || cell.pace == 0u) return false;
    if (heading && !clear && !alike) remember(cell, (was & STOPPED) + TURN | (LEFT | RIGHT) ^ toward);
    bool stepping = clear && (heading || was == 0u) || alike && heading && !is_falling(flow, other);
    if (!stepping || busy(other) || !is_paced(flow, cell, at)) return false;
    if (was == 0u) remember(cell, toward);
    return true;
}

void walk(Flow flow, inout Cell left, inout Cell right, bvec2 turns, ivec2 at) {
    bool rightward = turns.x && steer(flow, left, right, at, RIGHT);
    bool leftward = turns.y && steer(flow, right, left, at + ivec2(1, 0), LEFT);
    if (rightward || leftward) swap(left, right);
}

Block upside_down(Block k) {
    return Block(k.c, k.d, k.a, k.b);
}

void update_fluid(Flow flow, inout Block k, ivec2 corner) {
    if (k.a.kind != flow.kind && k.b.kind != flow.kind && k.c.kind != flow.kind && k.d.kind != flow.kind) return;
    if (!flow.sinking) k = upside_down(k);
    bvec2 standing = fall(flow, k);
    walk(flow, k.a, k.b, standing, corner + ivec2(0, !flow.sinking));
    standing = bvec2(press(flow, k.c, k.a), press(flow, k.d, k.b));
    walk(flow, k.c, k.d, standing, corner + ivec2(0, flow.sinking));
    if (!flow.sinking) k = upside_down(k);
}
