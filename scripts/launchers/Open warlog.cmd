@echo off
title warlog
"%~dp0warlog.exe" serve --open
if errorlevel 1 pause
