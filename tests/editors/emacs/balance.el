;;; balance.el --- The fixes of a false rule in a real Emacs  -*- lexical-binding: t; -*-

;;; Code:

(require 'driver)

(defun test-mend-with (title)
  "Break a rule beyond what one number can mend, and take the fix named TITLE."
  (test-replace "\"gap.width\": 1.5" "\"gap.width\": 5")
  (test-wait-for (test-diagnostic 'eglot-error))
  (test-go-to "dash.speed * dash.duration")
  (test-code-action title)
  (test-wait-for (not (test-diagnostic 'eglot-error)))
  (cl-assert (test-holds "tuning.json" "\"gap.width\": 5")))

(global-opengdd-mode)

(test-step "a false rule offers to change several numbers at once"
  (test-open "tuning.json")
  (test-mend-with "Change 2 numbers so that every rule holds"))

;; A current Eglot has the numbers worked out only once the fix is chosen.
(test-step "so it does among many rules"
  (revert-buffer t t)
  (test-open "tuning.json")
  (test-go-to "\"rules\"")
  (end-of-line)
  (dotimes (n 100)
    (insert (format "\n\"fox-walks-%d\": \"walk.speed > 0\"," n)))
  (test-mend-with (if (>= emacs-major-version 30) "Change numbers so that" "Change 2 numbers so that")))

(eglot-shutdown (eglot-current-server))

;;; balance.el ends here
