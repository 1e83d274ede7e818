// A short list that lives inside its owner.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace troupe {

/// Up to `Capacity` plain values, with no allocation.
template <class T, std::size_t Capacity>
class InlineVector {
public:
    using value_type = T;

    static constexpr std::size_t max_size() { return Capacity; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }

    T* data() { return items_.data(); }
    const T* data() const { return items_.data(); }
    T* begin() { return data(); }
    const T* begin() const { return data(); }
    T* end() { return data() + size_; }
    const T* end() const { return data() + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& back() { return items_[size_ - 1]; }
    const T& back() const { return items_[size_ - 1]; }

    /// The list must not be full.
    void push_back(const T& item) {
        assert(!full());
        items_[size_++] = item;
    }
    void pop_back() { --size_; }
    /// Keeps the order of the rest.
    void erase(T* item) {
        std::move(item + 1, end(), item);
        --size_;
    }
    void clear() { size_ = 0; }
    void resize(std::size_t size) {
        assert(size <= Capacity);
        for (std::size_t i = size_; i < size; ++i) items_[i] = T{};
        size_ = static_cast<std::uint32_t>(size);
    }

private:
    std::uint32_t size_ = 0;
    std::array<T, Capacity> items_{};
};

} // namespace troupe
