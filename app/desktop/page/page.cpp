#include "app/desktop/page/page.h"

namespace leto {

std::string Page::environment() const
{
    const auto address = currentAddress();
    return address ? address->env : std::string();
}

void Page::showKey(const std::string &) {}

void Page::restoreState(const QVariantMap &) {}

bool Page::supports(Command) const
{
    return false;
}

void Page::run(Command) {}

} // namespace leto
