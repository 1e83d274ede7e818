#include "support/counting_memory.h"

#include <troupe/core/detail/sparing.h>
#include <troupe/core/random.h>

#include <gtest/gtest.h>

#include <vector>

namespace troupe {
namespace {

TEST(BlockPool, NeverLetsBlocksOverlapReusesThemAndGivesAllBack) {
    test::CountingMemory upstream;
    {
        BlockPool pool{&upstream};
        std::size_t after_one_round = 0;
        for (int round = 0; round < 2; ++round) {
            Random random{1};
            std::vector<std::pmr::vector<char>> blocks;
            blocks.reserve(500);
            for (int i = 0; i < 500; ++i) blocks.emplace_back(1 + random.below(2500), static_cast<char>(i), &pool);
            for (std::size_t i = 0; i < blocks.size(); ++i)
                ASSERT_EQ(std::ranges::count(blocks[i], static_cast<char>(i)), std::ssize(blocks[i]));
            if (round == 0) after_one_round = upstream.in_use;
            EXPECT_EQ(upstream.in_use, after_one_round);
        }
    }
    EXPECT_EQ(upstream.in_use, 0U);
}

TEST(Sharer, KeepsOneCopyOfEqualValuesAndLittleThatNobodyHolds) {
    test::CountingMemory memory;
    Sharer<int> sharer{&memory};
    const auto seven = sharer.share(7);
    EXPECT_EQ(sharer.share(7), seven);
    for (int i = 0; i < 10'000; ++i) ASSERT_EQ(*sharer.share(i), i);
    EXPECT_EQ(*seven, 7);
    EXPECT_LT(memory.in_use, 4000U);
}

} // namespace
} // namespace troupe
