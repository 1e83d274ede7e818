#include <troupe/query/explain.h>

#include <algorithm>
#include <numeric>

namespace troupe::query {

std::string title_of(const TestDef& test) { return test.to == "self" ? test.type : test.type + " to " + test.to; }

bool is_picked(const Run& run, std::size_t candidate) {
    return run.outcome() == Outcome::found && std::ranges::count(run.winners(), candidate) > 0;
}

std::vector<std::size_t> ranking(const Run& run) {
    const std::span<const Candidate> all = run.candidates();
    std::vector<bool> picked(all.size());
    for (const std::uint32_t winner : run.winners()) {
        if (winner < all.size()) picked[winner] = run.outcome() == Outcome::found;
    }
    std::vector<std::size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t point) {
        return std::tuple{!picked[point], all[point].is_dropped(), -all[point].score, point};
    });
    return order;
}

} // namespace troupe::query
