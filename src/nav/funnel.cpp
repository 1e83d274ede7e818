// The funnel algorithm (Lee and Preparata, 1984), in the form that restarts from each new apex.
#include "funnel.h"

namespace troupe::nav {
namespace {

struct Rim {
    LatticePoint point;
    std::size_t gate;
};

} // namespace

void pull_string(LatticePoint from, std::span<const Gate> gates, LatticePoint to, std::pmr::vector<Location>& turns) {
    LatticePoint apex = from;
    std::size_t first = 0;
    while (true) {
        // A gate on which the apex stands is already passed, and has no left or right as seen from there.
        while (first < gates.size() && side(gates[first].left, gates[first].right, apex) == 0 &&
               along(apex, gates[first].left, gates[first].right) <= 0) {
            ++first;
        }
        if (first == gates.size()) return;
        Rim left{gates[first].left, first};
        Rim right{gates[first].right, first};
        const Rim* turn = nullptr;
        for (std::size_t index = first + 1; index <= gates.size(); ++index) {
            const Gate gate = index < gates.size() ? gates[index] : Gate{to, to};
            if (side(apex, right.point, gate.right) <= 0) {
                if (side(apex, left.point, gate.right) < 0) {
                    turn = &left;
                    break;
                }
                right = {gate.right, index};
            }
            if (side(apex, left.point, gate.left) >= 0) {
                if (side(apex, right.point, gate.left) > 0) {
                    turn = &right;
                    break;
                }
                left = {gate.left, index};
            }
        }
        if (turn == nullptr || turn->point == to) return;
        apex = turn->point;
        first = turn->gate + 1;
        turns.push_back({gates[turn->gate].beyond, apex});
    }
}

} // namespace troupe::nav
