#include "core/text/sha256.hpp"

#include <doctest/doctest.h>

namespace opengdd::testing {

TEST_CASE("SHA-256 agrees with sha256sum on each side of a block's edge") {
  CHECK_EQ(sha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  CHECK_EQ(sha256(std::string(55, '\xE9')), "4360c08f65b8587805be341bb5578175f084778be8516ca7d454bb777c392817");
  CHECK_EQ(sha256(std::string(56, '\xE9')), "122c3722de62b26d87b9c9052858242407aa9bf046f765b4f068b91aac77810d");
  CHECK_EQ(sha256(std::string(64, '\xE9')), "c474a957abb73dee49898fdd83f1c6bbee90ea6044f30087a106653afd613297");
  CHECK_EQ(sha256(std::string(1000, '\xE9')), "806d004c8140cb97eaa531c35d41c7209641b75e93d04813e7d256c28ef946ca");
}

}  // namespace opengdd::testing
