// Stands for an engine's allocator, which keeps account of what each system takes.
#pragma once

#include <atomic>
#include <memory_resource>

class Heap final : public std::pmr::memory_resource {
public:
    std::atomic<std::size_t> bytes_in_use = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        bytes_in_use += bytes;
        return pool_.allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        bytes_in_use -= bytes;
        pool_.deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::pmr::synchronized_pool_resource pool_;
};
