;;; balance.el --- Balancing in a real Emacs  -*- lexical-binding: t; -*-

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

(test-add-wares)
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

(test-step "keys nudge and set a number, and the rules follow at once"
  (set-buffer-modified-p nil)
  (kill-buffer)
  (test-open "02-mechanics.md")
  (test-keys "C-c = b")
  (test-shows "dash\\.speed +12 +8 +[·━]*●[·━]* +20 ")
  (test-shows "^ +affordable +holds +for 3 of 3 in collections\\.wares")
  (test-go-to "dash.speed")
  (test-keys "+ + - 3 +")
  (cl-assert (test-holds "tuning.json" "\"dash.speed\": 16,"))
  (test-refuses "8 to 20" (test-keys "= 99 RET"))
  (test-keys "= /2 RET")
  (test-shows "dash-covers-the-gap +FALSE +1\\.2 >= 1\\.5"))

(test-step "solving leaves a locked number alone, u takes it back, and saving saves"
  (test-keys "l s")
  (test-shows "dash\\.speed +8 .*Locked")
  (test-shows "dash-covers-the-gap +holds")
  (test-keys "q C-c = b C-c = b")
  (test-shows "Locked")
  (test-keys "u")
  (test-shows "FALSE")
  (test-keys "s C-x C-s")
  (cl-assert (string-search "\"dash.speed\": 8," (test-on-disk "tuning.json")))
  (cl-assert (not (string-search "\"dash.duration\": 0.15" (test-on-disk "tuning.json")))))

(test-step "a preset reaches the views, inline values and the mode line, and changes no file or error"
  (test-refuses "slow" (opengdd-answer "pace=slwo"))
  (test-keys "a pace=s TAB RET")
  (test-shows "dash\\.cooldown +1\\.25 ")
  (test-shows "affordable +FALSE")
  (test-go-to "wares.eel")
  (test-keys "RET")
  (cl-assert (equal (buffer-name) "eel.json"))
  (test-open "02-mechanics.md")
  (test-wait-for (equal (test-value-after "dash.cooldown") "1.25"))
  (cl-assert (equal (opengdd--lighter) " OpenGDD[pace=slow]"))
  (cl-assert (not (or (test-diagnostic 'eglot-error) (seq-some #'buffer-modified-p (opengdd--package-buffers)))))
  (opengdd-show-table "wares")
  (test-shows "20 | +25$")
  (opengdd-answer "default")
  (test-shows "20 | +12$"))

(test-step "figures and their checks follow a nudge"
  (opengdd-balance)
  (test-shows "cheap +holds")
  (test-shows "^Figures\n +tolls +21 ")
  (test-go-to "dash.cooldown")
  (test-keys "= 1 RET")
  (test-shows "cheap +FALSE")
  (test-shows "^Figures\n +tolls +35 "))

(test-step "a formula, typed or at point, follows the design and its own edits"
  (test-keys "M-x opengdd-eval RET 1 SPC + SPC tol TAB RET")
  (test-shows "36")
  (opengdd-answer "pace=slow")
  (test-shows "44\\.75")
  (test-open "06-market.md")
  (test-go-to "table")
  (test-keys "C-c = e")
  (test-shows "eel +40")
  (with-current-buffer "06-market.md" (test-replace "price * 2" "price * 3"))
  (test-shows "eel +60"))

(test-open "02-mechanics.md")
(test-stop-server)

;;; balance.el ends here
