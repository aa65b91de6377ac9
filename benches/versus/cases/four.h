// Four in a line by alpha-beta on bit masks, with a table that overwrites. Each column has a spare bit on top.
#include <bits/stdc++.h>
using namespace std;
struct Four {
    struct Entry { uint64_t own = ~0ull, other; int low, high; };
    int h;
    bool drops;
    uint64_t cells = 0, floor = 0;
    vector<Entry> table = vector<Entry>(1 << 21);

    Four(int w, int h, bool drops) : h(h), drops(drops) {
        for (int column = 0; column < w; column++) floor |= 1ull << column * (h + 1);
        cells = (floor << h) - floor;
    }

    bool has_line(uint64_t marks) const {
        for (int stride : {1, h, h + 1, h + 2}) {
            uint64_t pairs = marks & marks >> stride;
            if (pairs & pairs >> 2 * stride) return true;
        }
        return false;
    }

    int value(uint64_t own, uint64_t other, int alpha, int beta) {
        uint64_t legal = cells & (drops ? (own | other) + floor : ~(own | other));
        if (!legal) return 0;
        for (uint64_t rest = legal; rest; rest &= rest - 1)
            if (has_line(own | (rest & -rest))) return 1;
        Entry &place = table[(own * 0x2545f4914f6cdd1d + other) * 0x9e3779b97f4a7c15 >> 43];
        Entry known = place.own == own && place.other == other ? place : Entry{own, other, -1, 1};
        if (known.low >= beta || known.low == known.high) return known.low;
        if (known.high <= alpha) return known.high;
        int best = -1;
        for (uint64_t rest = legal; rest && best < beta; rest &= rest - 1)
            best = max(best, -value(other, own | (rest & -rest), -beta, -max(alpha, best)));
        place = {own, other, best > alpha ? best : known.low, best < beta ? best : known.high};
        return best;
    }

    const char *winner() { return array<const char *, 3>{"O", "Draw", "X"}[1 + value(0, 0, -1, 1)]; }
};
