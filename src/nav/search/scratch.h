// The open list and the visited set of a search. Both keep their memory from one search to the next.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

namespace troupe::nav {

enum class SearchOutcome : std::uint8_t { searching, found, exhausted };

/// The work that a search has been granted, and what it has spent. It can overdraw.
class Credit {
public:
    void grant(std::uint32_t work) { granted_ = work == ~0U ? ~std::uint64_t{0} >> 1 : granted_ + work; }
    void spend(std::uint32_t work) { spent_ += work; }
    bool is_left() const { return spent_ < granted_; }
    std::uint32_t up_to(std::uint32_t most) const {
        return is_left() ? static_cast<std::uint32_t>(std::min<std::uint64_t>(granted_ - spent_, most)) : 0;
    }
    std::uint32_t spent() const { return static_cast<std::uint32_t>(spent_); }

private:
    std::uint64_t granted_ = 0;
    std::uint64_t spent_ = 0;
};

/// Gives nodes in the order of their estimates, and among equal ones the newest first, on every platform alike.
class OpenList {
public:
    OpenList(std::size_t expected, std::pmr::memory_resource* memory) : heap_(memory) { heap_.reserve(expected); }

    bool empty() const { return heap_.empty() && held_ == nothing; }
    void clear() {
        heap_.clear();
        held_ = nothing;
    }

    /// The estimate must not be negative: the bits of such floats sort like their values.
    void push(float estimate, std::uint32_t node) {
        const std::uint64_t entry = std::uint64_t{std::bit_cast<std::uint32_t>(estimate)} << 32 | ~node;
        const std::uint64_t worse = std::max(entry, held_);
        held_ = std::min(entry, held_);
        if (worse != nothing) add_to_heap(worse);
    }

    /// The estimate of the node that is next.
    float least() const {
        const std::uint64_t best = heap_.empty() ? held_ : std::min(held_, heap_.front());
        return std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32));
    }

    std::uint32_t pop() {
        std::uint64_t best = std::exchange(held_, nothing);
        if (!heap_.empty() && heap_.front() < best) {
            if (best == nothing) {
                best = heap_.back();
                heap_.pop_back();
                if (heap_.empty()) return ~static_cast<std::uint32_t>(best);
            }
            best = replace_top(best);
        }
        return ~static_cast<std::uint32_t>(best);
    }

private:
    static constexpr std::uint64_t nothing = ~std::uint64_t{0};

    void add_to_heap(std::uint64_t entry) {
        std::size_t at = heap_.size();
        heap_.push_back(entry);
        for (; at > 0 && entry < heap_[(at - 1) / 2]; at = (at - 1) / 2) heap_[at] = heap_[(at - 1) / 2];
        heap_[at] = entry;
    }

    std::uint64_t replace_top(std::uint64_t entry) {
        const std::uint64_t top = heap_.front();
        std::size_t at = 0;
        for (std::size_t child = 1; child < heap_.size(); at = child, child = 2 * child + 1) {
            child += static_cast<std::size_t>(heap_[std::min(child + 1, heap_.size() - 1)] < heap_[child]);
            if (entry <= heap_[child]) break;
            heap_[at] = heap_[child];
        }
        heap_[at] = entry;
        return top;
    }

    std::pmr::vector<std::uint64_t> heap_;
    std::uint64_t held_ = nothing; // The best of the latest pushes. It is usually popped next, and so skips the heap.
};

/// A hash map that is emptied in no time.
template <class Value>
class VisitedMap {
public:
    VisitedMap(std::size_t expected, std::pmr::memory_resource* memory) : slots_(std::bit_ceil(2 * expected), memory) {}

    void clear() {
        size_ = 0;
        if (++round_ != 0) return;
        std::ranges::fill(slots_, Slot{});
        round_ = 1;
    }

    /// The key's value, which is `fresh` if the key is new. Valid until the next call.
    Value& at(std::uint64_t key, const Value& fresh) {
        if (2 * size_ >= slots_.size()) grow();
        Slot& slot = find(key);
        if (slot.round != round_) {
            slot = {key, round_, fresh};
            ++size_;
        }
        return slot.value;
    }

    /// The key's value, or `otherwise` if it has none.
    Value get(std::uint64_t key, const Value& otherwise) {
        const Slot& slot = find(key);
        return slot.round == round_ ? slot.value : otherwise;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t round = 0; // Slots of earlier rounds count as empty.
        Value value{};
    };

    Slot& find(std::uint64_t key) {
        for (std::size_t at = key * 0x9e3779b97f4a7c15 >> 36;; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.round != round_ || slot.key == key) return slot;
        }
    }

    void grow() {
        std::pmr::vector<Slot> old(2 * slots_.size(), slots_.get_allocator());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.round == round_) find(slot.key) = slot;
        }
    }

    std::pmr::vector<Slot> slots_;
    std::size_t size_ = 0;
    std::uint32_t round_ = 1;
};

} // namespace troupe::nav
