// lifelib_timer tiles|hashlife FILE GENERATIONS: prints lifelib's stepping time and population.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

using Clock = std::chrono::steady_clock;
#ifdef __AVX512F__
using Universe = apg::upattern<apg::VTile44, 28, 44>;
#else
using Universe = apg::upattern<apg::VTile28, 28, 28>;
#endif

int main(int count, char** words) {
    if (count != 4) return 2;
    const uint64_t generations = std::stoull(words[3]);
    uint64_t population;
    Clock::time_point begun, ended;
    if (words[1][0] == 'h') {
        apg::lifetree<uint32_t, 1> memory(4000);
        apg::pattern start(&memory, std::string(words[2]));
        begun = Clock::now();
        apg::pattern end = start[generations];
        ended = Clock::now();
        population = end.popcount(2147483647);
    } else {
        std::ifstream input(words[2]);
        std::string cells, row;
        while (input >> std::ws && std::getline(input, row)) cells += row.find_first_of("#=") == row.npos ? row : "";
        Universe universe;
        universe.insertPattern(cells);
        begun = Clock::now();
        universe.advance(0, 0, generations);
        ended = Clock::now();
        population = universe.totalPopulation();
    }
    std::printf("%.9f %llu\n", std::chrono::duration<double>(ended - begun).count(), (unsigned long long)population);
}
