;;; authoring.el --- opengdd.el in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; One sitting with the example package, which is the working folder.  Each
;; step builds on the one before.

;;; Code:

(require 'checkdoc)
(require 'driver)

;; Debian's package-lint knows neither Eglot nor the later versions of Emacs, and the project has no home page.
(defconst test-unlintable "not installable\\|Homepage\\|uninstallable")

(test-step "each file compiles without a warning, and passes checkdoc and package-lint"
  (dolist (source (directory-files (file-name-directory (locate-library "opengdd.el")) t "\\.el\\'"))
    (let ((byte-compile-error-on-warn t)
          (byte-compile-dest-file-function (lambda (_) (expand-file-name "../opengdd.elc" test-root)))
          (checkdoc-create-error-function (lambda (text &rest _) (error "Checkdoc: %s" text))))
      (cl-assert (byte-compile-file source))
      (checkdoc-file source))
    (when (require 'package-lint nil t)
      (setq package-lint-main-file (locate-library "opengdd.el"))
      (dolist (finding (package-lint-buffer (find-file-noselect source)))
        (cl-assert (string-match-p test-unlintable (nth 3 finding)) nil "%s: %S" source finding)))))

(test-step "no function of Eglot's is advised"
  (mapatoms (lambda (symbol)
              (when (and (string-prefix-p "eglot" (symbol-name symbol)) (fboundp symbol))
                (advice-mapc (lambda (advice _) (error "%s is advised by %s" symbol advice)) symbol)))))

(global-opengdd-mode)

(test-step "an unrelated project starts no server"
  (dolist (file '("../unrelated/manifest.json" "../unrelated/01-notes.md"))
    (test-visit file)
    (cl-assert (not (local-variable-p 'eglot-server-programs))))
  (cl-assert (not (test-servers))))

(test-step "a missing program gets a message that says what to do"
  (let ((opengdd-server-command '("no-such-program")))
    (test-visit "01-overview.md"))
  (kill-buffer)
  (cl-assert (string-search "no-such-program was not found.  Install"
                            (with-current-buffer (messages-buffer) (buffer-string)))))

(test-step "one server takes the package's Markdown and JSON, and no JavaScript"
  (test-open "manifest.json")
  (test-open "02-mechanics.md")
  (cl-assert (equal (project-root (project-current)) test-root))
  (test-visit "prototype.js")
  (cl-assert (not (eglot-current-server)))
  (cl-assert (length= (test-servers) 1)))

(test-step "a hover shows a citation's number and rules"
  (test-open "02-mechanics.md")
  (test-go-to "dash.speed")
  (let (hover)
    (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
    (test-wait-for hover)
    (cl-assert (and (string-search "12" hover) (string-search "dash-covers-the-gap" hover)))))

(test-step "a dangling citation is underlined as it is typed"
  (test-append "Un élan 🦊 costs `dash.cost` breath.")
  (let ((found (test-wait-for (test-diagnostic 'eglot-error))))
    (cl-assert (equal (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found))
                      "dash.cost"))))

(test-step "a quick fix creates the value, and the error clears without a save"
  (test-go-to "dash.cost")
  (test-code-action "Create missing value `dash.cost`")
  (test-wait-for (test-holds "tuning.json" "\"dash.cost\": 0"))
  (test-selects "tuning.json" "0")
  (execute-kbd-macro "25")
  (cl-assert (string-match-p "\"dash.cost\": 25\\b" (with-current-buffer "tuning.json" (buffer-string))))
  (test-open "02-mechanics.md")
  (test-wait-for (not (test-diagnostic 'eglot-error)))
  (cl-assert (buffer-modified-p (get-buffer "tuning.json"))))

(test-step "a rule that breaks shows its numbers"
  (test-open "tuning.json")
  (test-replace "\"dash.speed\": 12" "\"dash.speed\": 8")
  (cl-assert (string-search "8 * 0.15 = 1.2"
                            (flymake-diagnostic-text (test-wait-for (test-diagnostic 'eglot-error)))))
  (test-replace "\"dash.speed\": 8" "\"dash.speed\": 14")
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-step "a field completes up to its value"
  (test-open "manifest.json")
  (goto-char (1+ (point-min)))
  (test-completes "\"comm" "\"commerce\": "))

(test-step "an address completes, with its closing backtick"
  (test-open "02-mechanics.md")
  (cl-assert (eq (key-binding (kbd "C-M-i")) #'completion-at-point))
  (goto-char (point-max))
  (test-completes "Again after `dash.coo" "Again after `dash.cooldown`"))

(test-step "a rename reaches prose, rules and tests"
  (test-go-to "gap.width")
  (cl-letf (((symbol-function 'y-or-n-p) #'always))
    (eglot-rename "gap.span"))
  (test-wait-for (test-holds "02-mechanics.md" "`gap.span`"))
  (cl-assert (test-holds "tuning.json" ">= gap.span\""))
  (cl-assert (test-holds "05-build-plan.md" "of gap.span tiles")))

(test-step "a name is accepted for good, and then a second one"
  (dolist (name '("dash_speed" "walk_speed"))
    (test-append (format "The engine calls it `%s`." name))
    (test-wait-for (test-diagnostic 'eglot-note))
    (test-go-to name)
    (test-code-action "Accept")
    (test-wait-for (test-holds ".opengdd-lsp.json" name))
    (test-wait-for (not (test-diagnostic 'eglot-note)))))

(test-step "a cited record is created with its required fields"
  (test-open "03-content.md")
  (test-append "It ends on `collections.roofs.chapel`.")
  (test-wait-for (test-diagnostic 'eglot-error))
  (test-go-to "chapel")
  (test-code-action "Create record")
  (test-wait-for (test-holds "collections/roofs/chapel.json" "\"height\""))
  (test-selects "collections/roofs/chapel.json" "0")
  (test-open "03-content.md")
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-step "a record and its collection are renamed on disk, with their buffers, and that is undone"
  (test-open "collections/roofs/bakery.json")
  (pcase-dolist (`(,at ,name ,file) '(("bakery" "mill" "collections/roofs/mill.json")
                                      ("roofs.mill" "tops" "collections/tops/mill.json")))
    (test-open "03-content.md")
    (test-go-to at)
    (eglot-rename name)
    (test-wait-for (test-holds file "\"height\""))
    (cl-assert (file-exists-p (expand-file-name file test-root))))
  (cl-assert (string-search "`collections.tops.mill`" (test-on-disk "03-content.md")))
  (test-go-to "mill")
  (test-refuses "chapel" (test-keys "C-c = r chapel RET"))
  (cl-assert (not (test-diagnostic 'eglot-error)))
  (dotimes (_ 2) (opengdd-undo))
  (cl-assert (test-holds "collections/roofs/bakery.json" "\"height\""))
  (cl-assert (string-search "`collections.roofs.bakery`" (test-on-disk "03-content.md"))))

(test-step "a record is created in a collection that has no folder yet"
  (test-append "It passes `collections.bells.first`.")
  (test-wait-for (test-diagnostic 'eglot-error))
  (test-go-to "bells.first")
  (test-code-action "Create record")
  (test-wait-for (test-holds "collections/bells/first.json" "{"))
  (cl-assert (string-search "{" (test-on-disk "collections/bells/first.json")))
  (test-open "03-content.md")
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-step "a setting reaches the server"
  (test-append "A dash lasts 0.15 seconds.")
  (setq-default eglot-workspace-configuration '(:opengdd (:reviewHints t)))
  (call-interactively #'eglot-signal-didChangeConfiguration)
  (test-wait-for (test-diagnostic 'eglot-note)))

(test-stop-server)

;;; authoring.el ends here
