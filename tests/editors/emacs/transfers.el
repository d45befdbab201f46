;;; transfers.el --- Import and export in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each step builds on the one before.

;;; Code:

(require 'driver)

(defun test-edit-sheet (pattern new)
  "Replace PATTERN with NEW in the exported sheet."
  (test-write "../wares.csv" (replace-regexp-in-string pattern new (test-on-disk "../wares.csv") t) 'no-conversion))

(defun test-exports (text)
  "Wait until the live export holds TEXT."
  (test-wait-for (string-search text (test-on-disk "../game/numbers.json"))))

(test-add-wares)
(global-opengdd-mode)

(test-step "a sheet goes out, and comes back after a preview"
  (test-open "02-mechanics.md")
  (test-keys "C-c = x ../wares.csv RET")
  (test-edit-sheet "Bun,food,,10" "Bun,food,,12")
  (test-refuses "Nothing was written" (test-answering nil "C-c = x ../wares.csv RET"))
  (test-keys "C-c = i ../wares.csv RET")
  (test-shows "~ bun: price 10 -> 12")
  (cl-assert (string-search "10" (test-on-disk "collections/wares/bun.json")))
  (test-keys "C-c C-c")
  (cl-assert (string-search "12" (test-on-disk "collections/wares/bun.json")))
  (test-shows "0 changed"))

(test-step "a second edit of that cell is no conflict, and pruning asks"
  (test-edit-sheet "Bun,food,,12" "Bun,food,,13")
  (test-edit-sheet "^rope.*\n" "")
  (opengdd-import "../wares.csv" "wares")
  (test-keys "P")
  (test-shows "price 12 -> 13\n- rope")
  (test-answering t "C-c C-c")
  (cl-assert (not (file-exists-p "collections/wares/rope.json"))))

(test-step "a workbook goes out and comes back"
  (opengdd-export "../all tables.xlsx")
  (opengdd-import "../all tables.xlsx")
  (test-shows "wares: 0 added, 0 changed, 0 deleted, 2 unchanged"))

(test-step "the page and code go out, but not over a studio's own file"
  (opengdd-export "../page.html")
  (cl-assert (string-search "</html>" (test-on-disk "../page.html")))
  (test-write "../numbers.lua" "return { own = true }" 'utf-8-unix)
  (test-refuses "numbers.lua" (opengdd-export "../numbers.lua"))
  (opengdd-export "../numbers.lua" "dash.speed=17" t)
  (cl-assert (string-search "17" (test-on-disk "../numbers.lua"))))

(test-step "live export follows unsaved numbers and the preset, and takes the unsaved ones back at its end"
  (opengdd-live-export "../game/numbers.json")
  (test-exports "\"dash.speed\": 12")
  (opengdd-balance)
  (test-go-to "dash.speed")
  (test-keys "+")
  (test-exports "\"dash.speed\": 13")
  (opengdd-answer "pace=slow")
  (test-exports "\"dash.cooldown\": 1.25")
  (opengdd-stop-live-export)
  (test-exports "\"dash.speed\": 12"))

;;; transfers.el ends here
