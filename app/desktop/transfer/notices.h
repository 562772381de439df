#pragma once

#include <QStringList>

namespace leto {

class Banner;

/// Shows the first few, with a button for the rest, or hides the banner if there are none.
void showNotices(Banner &banner, const QStringList &notices);

} // namespace leto
