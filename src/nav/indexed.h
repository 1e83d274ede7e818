// A list in the order that it was given, which can also be searched by a key.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace troupe::nav {

template <class T, auto KeyOf>
class Indexed {
public:
    explicit Indexed(std::vector<T> items = {}) : items_(std::move(items)), order_(items_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {}, [&](std::uint32_t place) { return std::pair{key_at()(place), place}; });
    }

    const std::vector<T>& items() const { return items_; }
    /// The places of those whose keys lie between two or on them, by their keys and then their places.
    std::span<const std::uint32_t> between(const auto& low, const auto& high) const {
        const auto first = std::ranges::lower_bound(order_, low, {}, key_at());
        return {first, std::ranges::upper_bound(first, order_.end(), high, {}, key_at())};
    }

private:
    auto key_at() const {
        return [this](std::uint32_t place) { return KeyOf(items_[place]); };
    }

    std::vector<T> items_;
    std::vector<std::uint32_t> order_;
};

} // namespace troupe::nav
