;;; tables.el --- Tables in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each step builds on the one before.

;;; Code:

(require 'driver)

(test-add-wares)
(test-write "collections/wares/eel.json" (test-on-disk "collections/wares/eel.json") 'raw-text-dos)
(global-opengdd-mode)

(test-step "a citation's table is the default, and opens at its row"
  (test-open "03-content.md")
  (test-go-to "bakery")
  (test-keys "C-c = t RET")
  (test-shows "\\`id +| height\nbakery | +3$")
  (cl-assert (and (eq major-mode 'opengdd-table-mode) (looking-at "bakery"))))

(test-step "RET opens a cell in its file, and the table follows what is typed there"
  (test-keys "C-e RET")
  (cl-assert (and (equal buffer-file-name (expand-file-name "collections/roofs/bakery.json" test-root)) (looking-at "3")))
  (test-wait-for (eglot-managed-p))
  (test-replace "3" "45")
  (pop-to-buffer "*OpenGDD: roofs*")
  (test-shows "^bakery | +45$"))

(test-step "names complete, and a wrong one is told the right ones"
  (test-keys "M-x opengdd-show-table RET tu TAB RET")
  (test-shows "^dash\\.speed +| +12 ")
  (test-refuses "roofs" (opengdd-show-table "rofs")))

(test-step "writing saves changed cells and a new row, marks a false check, and is undone as one"
  (opengdd-show-table "wares")
  (let ((eel (test-on-disk "collections/wares/eel.json")))
    (test-replace "20" "30")
    (goto-char (point-max))
    (insert "net | Net | tool | | 2")
    (test-keys "C-c C-c")
    (cl-assert (equal (test-on-disk "collections/wares/eel.json") (string-replace "20" "30" eel)))
    (cl-assert (string-search "\"price\": 2" (test-on-disk "collections/wares/net.json")))
    (test-shows "^net  | Net +| tool | +| +2 | +1\\.2$")
    (cl-assert (and (not (buffer-modified-p)) (string-prefix-p "[eel] Check \"affordable\" is false" (test-marks))))
    (opengdd-undo)
    (cl-assert (equal (test-on-disk "collections/wares/eel.json") eel))
    (test-shows "20 | +12\nrope")))

(test-step "a bad cell is marked, and nothing is written"
  (test-replace "10" "11")
  (test-replace "20" "lots")
  (test-refuses "Nothing was written" (test-keys "C-x C-s"))
  (cl-assert (and (string-prefix-p "[lots]" (test-marks)) (looking-at "lots") (buffer-modified-p)))
  (cl-assert (string-search "10" (test-on-disk "collections/wares/bun.json")))
  (test-keys "C-c C-k")
  (test-shows "10 | +6$")
  (cl-assert (equal (test-marks) "")))

(test-step "options and links complete"
  (goto-char (point-max))
  (test-completes "net | Net | t" "net | Net | tool")
  (test-completes "oar | Oar | tool | ba" "oar | Oar | tool | bakery"))

(test-step "an edited table keeps its edits, and those made elsewhere, through a restart"
  (test-replace "| Bun" "| Roll")
  (test-write "collections/wares/bun.json" "{ \"name\": \"Bun\", \"kind\": \"food\", \"price\": 11 }" 'utf-8-unix)
  (test-write "collections/wares/jam.json" "{ \"name\": \"Jam\", \"price\": 1 }" 'utf-8-unix)
  (with-current-buffer "03-content.md" (eglot-reconnect (eglot-current-server)))
  (test-wait-for (opengdd--server))
  (test-refuses "Write the table first" (test-keys "C-c C-s"))
  (save-buffer)
  (cl-assert (string-search "\"Roll\", \"kind\": \"food\", \"price\": 11" (test-on-disk "collections/wares/bun.json")))
  (test-shows "^jam "))

(test-step "it sorts and filters, and deleting asks and spares the hidden rows"
  (test-go-to "price")
  (test-keys "C-c C-s C-c C-s")
  (test-shows "\\`id.*\neel.*\nbun.*\nrope.*\njam")
  (test-keys "C-c C-f price<9 SPC kind=t TAB RET")
  (test-shows "\\`id.*\nrope.*\n\\'")
  (test-keys "M-< C-n C-k")
  (test-refuses "Nothing was written" (test-answering nil "C-c C-c"))
  (cl-assert (file-exists-p "collections/wares/rope.json"))
  (test-answering t "C-c C-c")
  (cl-assert (equal (directory-files "collections/wares" nil "json")
                    '("_collection.json" "bun.json" "eel.json" "jam.json")))
  (opengdd-undo)
  (test-shows "^rope"))

(test-step "saving all buffers writes an edited table too"
  (test-replace "| Rope" "| Cord")
  (with-current-buffer "03-content.md" (save-some-buffers t))
  (cl-assert (string-search "Cord" (test-on-disk "collections/wares/rope.json"))))

;; Emacs runs timers while it sends a long request.  A message of theirs would let it read the answer too early, and lose it.
(test-step "timers send nothing while a request is out, and what they held back goes afterwards"
  (let* ((sent nil)
         (note (lambda (_server method &rest _) (push method sent)))
         (run-timers (lambda (server &rest _)
                       (with-current-buffer "03-content.md" (insert " "))
                       (eglot-handle-notification server 'opengdd/dataChanged)
                       (setq sent nil)
                       (opengdd--follow-disk)
                       (opengdd--catch-up-on-screen)
                       (cl-assert (not sent) nil "The timers sent %S" sent))))
    (test-wait-for (not (or opengdd--behind opengdd--awaited)))
    (advice-add 'jsonrpc-notify :before note)
    (advice-add 'jsonrpc-async-request :before note)
    (advice-add 'jsonrpc-request :before run-timers)
    (opengdd--redraw)
    (advice-remove 'jsonrpc-request run-timers)
    (test-wait-for (and (memq :opengdd/drafts sent) (memq :opengdd/view sent)))))

;;; tables.el ends here
