#include "tests/app/desktop/driver/steps.h"

#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/review_page.h"

namespace leto::test {

GridView &gridOf(const Desk &desk)
{
    return desk.get<GridView>();
}

void setValue(const Desk &desk, Admin &admin, const QString &key, const QString &value)
{
    admin.click(gridOf(desk), key, GridModel::ValueColumn);
    admin.fill(value, "Return");
}

void submitReview(const Desk &desk, Admin &admin)
{
    const QPointer review = &desk.get<ReviewPage>();
    waitUntil("the review to be ready", [&] { return review->supports(Command::Submit); });
    admin.press("Ctrl+Return");
    if (desk.find<ConfirmBar>())
        admin.press("Return");
    waitUntil("the submit to finish", [&] { return !review || review->lossOnClose().isEmpty(); });
    desk.settle();
}

} // namespace leto::test
