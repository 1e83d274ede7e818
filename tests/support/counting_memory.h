// A host's memory resource that keeps count. Use it from one thread.
#pragma once

#include <cstddef>
#include <memory_resource>

namespace troupe::test {

class CountingMemory final : public std::pmr::memory_resource {
public:
    int allocations = 0;
    std::size_t in_use = 0; ///< Bytes.

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++allocations;
        in_use += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        in_use -= size;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace troupe::test
