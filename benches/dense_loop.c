// A yardstick for scripts/benchmark: Conway's rule on every cell of a square torus, on one thread.
// It skips nothing and detects nothing. Prints the seconds of stepping and the final population.
//
// Usage: dense_loop SIDE GENERATIONS < CELLS, a plaintext pattern whose side is a multiple of 512.
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __AVX512F__
#define LANES 8
#define GATE(table, a, b, c, plainly) (Words) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table)
#else
#define LANES 4
#define GATE(table, a, b, c, plainly) (plainly)
#endif

// The board is cut into strips of 64 columns. Lane i of a strip's vectors holds its i-th run of rows.
typedef uint64_t Words __attribute__((vector_size(8 * LANES)));
typedef struct { Words low, high; } Count;

static inline Count count(Words a, Words b, Words c) {
    return (Count){GATE(0x96, a, b, c, a ^ b ^ c), GATE(0xe8, a, b, c, (a & b) | (c & (a ^ b)))};
}

static inline Count count_row(const Words *west, const Words *own, const Words *east, int row) {
    return count(own[row] << 1 | west[row] >> 63, own[row] >> 1 | east[row] << 63, own[row]);
}

static inline Count rotated(Count row, int lanes) {
    Words from;
    for (int lane = 0; lane < LANES; lane++) from[lane] = (lane + lanes) % LANES;
    return (Count){__builtin_shuffle(row.low, from), __builtin_shuffle(row.high, from)};
}

// Nine cells that add up to three, or to four with a live centre.
static inline Words next_cells(Count above, Count beside, Count below, Words centre) {
    Count ones = count(above.low, beside.low, below.low), twos = count(above.high, beside.high, below.high);
    Words second = ones.high ^ twos.low, third = twos.high ^ (ones.high & twos.low);
    return (ones.low | centre) & (second ^ third) & (ones.low ^ third);
}

static void step_strip(const Words *west, const Words *own, const Words *east, Words *restrict next, int rows) {
    Count first = count_row(west, own, east, 0), beside = first;
    Count above = rotated(count_row(west, own, east, rows - 1), LANES - 1);
#pragma GCC unroll 4
    for (int row = 0; row + 1 < rows; row++) {
        Count below = count_row(west, own, east, row + 1);
        next[row] = next_cells(above, beside, below, own[row]);
        above = beside;
        beside = below;
    }
    next[rows - 1] = next_cells(above, beside, rotated(first, 1), own[rows - 1]);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int side = atoi(argv[1]), generations = atoi(argv[2]), strips = side / 64, rows = side / LANES;
    size_t bytes = sizeof(Words) * strips * rows, capacity = 0;
    Words *boards[2] = {memset(aligned_alloc(64, bytes), 0, bytes), memset(aligned_alloc(64, bytes), 0, bytes)};
    char *line = NULL;
    for (int y = 0; getline(&line, &capacity, stdin) > 0; y += line[0] != '!')
        for (int x = 0; line[0] != '!' && line[x]; x++)
            if (line[x] == 'O') boards[0][x / 64 * rows + y % rows][y / rows] |= 1ull << x % 64;

    double started = seconds();
    for (int generation = 0; generation < generations; generation++) {
        Words *now = boards[generation % 2], *next = boards[1 - generation % 2];
        for (int strip = 0; strip < strips; strip++)
            step_strip(now + (strip + strips - 1) % strips * rows, now + strip * rows,
                       now + (strip + 1) % strips * rows, next + strip * rows, rows);
    }
    double took = seconds() - started;

    long population = 0;
    for (int index = 0; index < strips * rows; index++)
        for (int lane = 0; lane < LANES; lane++) population += __builtin_popcountll(boards[generations % 2][index][lane]);
    printf("%f %ld\n", took, population);
}
