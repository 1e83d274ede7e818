// Ways to keep the state of a multitude small.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <utility>

namespace troupe {

/// Small blocks that come and go, with no header on each. It keeps what it takes from upstream until it is destroyed,
/// and is safe on any thread.
class BlockPool final : public std::pmr::memory_resource {
public:
    explicit BlockPool(std::pmr::memory_resource* upstream) : upstream_(upstream) {}
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;
    ~BlockPool() override;

private:
    struct Link {
        Link* next;
    };
    static constexpr std::size_t grain = 8;
    static constexpr std::size_t largest = 2048; // Larger ones come straight from upstream.
    static constexpr std::size_t page_size = 16'384;

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::pmr::memory_resource* upstream_;
    std::mutex mutex_;
    std::array<Link*, largest / grain + 1> free_{}; // By size, in grains.
    Link* pages_ = nullptr;
    std::size_t used_ = page_size; // Of the first page.
};

/// Gives those who have equal values one copy between them. It remembers only the last few.
template <class T>
class Sharer {
public:
    explicit Sharer(std::pmr::memory_resource* memory) : memory_(memory) {}

    std::shared_ptr<const T> share(const T& value) {
        const auto known = std::ranges::find_if(recent_, [&](const auto& one) { return one && *one == value; });
        if (known != recent_.end()) return *known;
        return recent_[next_++ % recent_.size()] =
                   std::allocate_shared<T>(std::pmr::polymorphic_allocator<T>{memory_}, value);
    }

private:
    std::pmr::memory_resource* memory_;
    std::array<std::shared_ptr<const T>, 64> recent_{};
    std::size_t next_ = 0;
};

/// A value that takes room only once it is needed. It is made from the memory resource, if it can be.
template <class T>
class Lazy {
public:
    explicit Lazy(std::pmr::memory_resource* memory) : memory_(memory) {}
    Lazy(Lazy&& other) noexcept : memory_(other.memory_), value_(std::exchange(other.value_, nullptr)) {}
    Lazy& operator=(Lazy&& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~Lazy() {
        if (value_ != nullptr) std::pmr::polymorphic_allocator<>{memory_}.delete_object(value_);
    }

    T& operator*() {
        if (value_ != nullptr) return *value_;
        std::pmr::polymorphic_allocator<> allocator{memory_};
        if constexpr (std::is_aggregate_v<T>) {
            value_ = allocator.new_object<T>();
        } else {
            value_ = allocator.new_object<T>(memory_);
        }
        return *value_;
    }
    /// Null before that.
    T* get() { return value_; }
    const T* get() const { return value_; }

    void fields(auto& f) {
        bool is_there = value_ != nullptr;
        f("is_there", is_there);
        if (is_there) (**this).fields(f);
    }

private:
    std::pmr::memory_resource* memory_;
    T* value_ = nullptr;
};

} // namespace troupe
