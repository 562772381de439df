#pragma once

#include "core/document/document.h"
#include "core/service/secrets/secret_opener.h"
#include "core/service/submit/merged_change.h"

/// What a document asks of its secrets beyond what a table does.
namespace leto::service {

/// The text that a step makes secret as a whole, with the values of the secret keys that its placeholders stand for.
Result<std::string> completeText(SecretOpener &opener, const Document &released, const Step &step, std::string text);

/// Fails if clients could not be given the step's document, because of a secret that the step sets. Values that the
/// caller must not learn of have no part in the answer: they are checked when the change is released.
Result<> checkDocumentSecrets(SecretOpener &opener, const Document &released, const Step &step);

} // namespace leto::service
