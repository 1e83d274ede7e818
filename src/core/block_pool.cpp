#include <troupe/core/detail/sparing.h>

namespace troupe {

BlockPool::~BlockPool() {
    while (pages_ != nullptr) upstream_->deallocate(std::exchange(pages_, pages_->next), page_size, grain);
}

void* BlockPool::do_allocate(std::size_t size, std::size_t alignment) {
    const std::scoped_lock lock{mutex_};
    if (size > largest || alignment > grain) return upstream_->allocate(size, alignment);
    const std::size_t grains = std::max<std::size_t>((size + grain - 1) / grain, 1);
    if (Link* const block = free_[grains]) return std::exchange(free_[grains], block->next);
    if (used_ + grains * grain > page_size) {
        pages_ = new (upstream_->allocate(page_size, grain)) Link{pages_};
        used_ = grain;
    }
    return reinterpret_cast<std::byte*>(pages_) + std::exchange(used_, used_ + grains * grain);
}

void BlockPool::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    const std::scoped_lock lock{mutex_};
    if (size > largest || alignment > grain) return upstream_->deallocate(block, size, alignment);
    Link*& first = free_[std::max<std::size_t>((size + grain - 1) / grain, 1)];
    first = new (block) Link{first};
}

} // namespace troupe
