#include "app/desktop/history/reversal_request.h"

namespace leto {

void reviewWhenComposed(const Reply<Reversal> &reply, Navigator &navigator, ProgressIndicator &progress, Banner &errors)
{
    auto *waiting = new QObject(&progress);
    errors.dismiss();
    progress.start(QObject::tr("Preparing the revert…"), [waiting] { delete waiting; });
    whenDone(reply, waiting, [waiting, &navigator, &progress, &errors](Result<Reversal> reversal) {
        waiting->deleteLater();
        progress.stop();
        if (reversal)
            navigator.reviewWithNotes(std::move(reversal->change), reversal->notes);
        else
            errors.showError(reversal.error().message);
    });
}

} // namespace leto
