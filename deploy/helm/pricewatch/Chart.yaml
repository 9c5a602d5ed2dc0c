apiVersion: v2
name: pricewatch
description: Competitor-price monitor. Runs the API, schedulers and workers against your Redis and MongoDB.
type: application
version: 0.1.0
appVersion: "0.1.0"
