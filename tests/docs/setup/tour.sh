# shellcheck shell=bash
# Only the window can add the sample. These are the keys of it that the tour's commands use.
letoctl set shop/dev --create cart.max-items=80 search.page-size=24
letoctl set shop/staging --create cart.max-items=80 search.page-size=24
